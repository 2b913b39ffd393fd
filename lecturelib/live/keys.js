// Keys pressed in a widget belong to it. Otherwise JupyterLab moves between cells on an arrow, and makes one raw on r.

/** Shift + Enter and the shortcuts with Ctrl or ⌘ stay the notebook's, and Escape goes back to it.
 * @param {HTMLElement} el @param {string} selector of the box around `el` @param {AbortSignal} signal */
export function keepKeys(el, selector, signal) {
  const claim = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.target instanceof Element) || !event.target.closest(selector)?.contains(el)) return;
    // The mark must be on the element in focus: most shortcuts match there, before any box around it is asked.
    const ours = !(event.key === "Enter" && event.shiftKey) && !event.metaKey && !event.ctrlKey;
    event.target.toggleAttribute("data-lm-suppress-shortcuts", ours);
    if (event.key === "Escape") /** @type {HTMLElement | null} */ (el.closest(".jp-Cell"))?.focus();
  };
  document.addEventListener("keydown", claim, { capture: true, signal });
}
