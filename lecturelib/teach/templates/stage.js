// Keys for the lecture-hall page. A presenter's clicker sends Page Up and Page Down.
document.addEventListener("keydown", (event) => {
  const focus = document.activeElement;
  if (event.ctrlKey || event.metaKey || event.altKey || focus.isContentEditable) return;
  const all = (selector) => [...document.querySelectorAll(`.stage ${selector}`)];
  const presets = all(".live-presets button");
  const controls = all(".live-controls :is(.noUi-handle, select, input)");
  const at = controls.indexOf(focus);
  const choose = (by) => controls.at(at < 0 ? 0 : (at + by) % controls.length)?.focus();
  const move = (by) => {
    const control = at < 0 ? controls[0] : focus;
    control?.focus();
    if (control?.matches("select")) {
      control.selectedIndex = (control.selectedIndex + by + control.length) % control.length;
      control.dispatchEvent(new Event("change", { bubbles: true }));
    } else if (control?.matches("input")) {
      control.click();
    } else {
      control?.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
    }
  };
  const actions = {
    PageDown: () => all(".stage-next")[0].click(),
    PageUp: () => all(".stage-back")[0].click(),
    ArrowDown: () => choose(1),
    ArrowUp: () => choose(-1),
    ArrowRight: () => move(1),
    ArrowLeft: () => move(-1),
    a: () => all(".stage-reveal")[0].click(),
    b: () => document.body.classList.toggle("blanked"),
    r: () => presets.at(-1).click(),
    f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  };
  presets.slice(0, -1).forEach((preset, i) => (actions[i + 1] = () => preset.click()));
  const action = actions[event.key] ?? actions[event.key.toLowerCase()];
  if (action && event.isTrusted) {  // The key that `move` passes to a slider is not ours to handle again.
    event.preventDefault();
    event.stopPropagation();
    action();
  }
}, true);
