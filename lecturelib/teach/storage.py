"""Hubs name `lecturelib.teach.storage.before_save` as their pre-save hook, so that name stays."""

from lecturelib.folder.saving import before_save

__all__ = ["before_save"]
