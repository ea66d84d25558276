let draw = () => {};
let due = false;

/** @param {() => void} drawAll */
export function drawWith(drawAll) {
  draw = drawAll;
  redraw();
}

/** Brings the page up to date with the state, once the present event has been handled. */
export function redraw() {
  if (!due) {
    due = true;
    queueMicrotask(() => {
      due = false;
      draw();
    });
  }
}

/**
 * Waits for a pause in the calls, such as one in typing.
 * @param {() => void} action
 */
export function debounced(action, millis = 200) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, millis);
  };
}
