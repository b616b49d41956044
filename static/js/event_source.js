// Listens to the server's events. Some proxies, such as free tunnels, hold a stream back until it closes.
// Behind one of those, it makes a chain of requests that each end with their first news (campaign/live/polls.py).

const FIRST_BEAT_MS = 3000;
const TRY_STREAM_EVERY_MS = 60000;
// When a stream was last held back. Each address of the server has its own storage.
const STORAGE_KEY = "stream-held-at";

// `address` is asked before each request, as the cursor moves. After `onError`, the caller closes and listens again.
export function listen(address, handlers, onError) {
  let source, trial, timer;

  function close() {
    source?.close();
    trial?.close();
    clearTimeout(timer);
  }

  function open(url) {
    source?.close();
    source = new EventSource(url);
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => handle(JSON.parse(event.data)));
    }
    source.onerror = onError;
  }

  function stream() {
    close();
    open(address());
    timer = setTimeout(poll, FIRST_BEAT_MS);
    source.addEventListener("beat", () => clearTimeout(timer));
  }

  function poll(token = "") {
    open(`${address()}&poll=${encodeURIComponent(token)}`);
    source.addEventListener("next", ({ data }) => {
      poll(JSON.parse(data));
      const heldAt = localStorage.getItem(STORAGE_KEY);
      if (heldAt && Math.abs(Date.now() - heldAt) < TRY_STREAM_EVERY_MS) return;
      localStorage.setItem(STORAGE_KEY, Date.now());
      if (heldAt) tryStream();
    });
  }

  // Beside the chain, so that no news waits for it. Only its first heartbeat is read.
  function tryStream() {
    trial?.close();
    trial = new EventSource(address());
    timer = setTimeout(() => trial.close(), FIRST_BEAT_MS);
    trial.addEventListener("beat", () => {
      localStorage.removeItem(STORAGE_KEY);
      stream();
    });
  }

  if (localStorage.getItem(STORAGE_KEY)) poll();
  else stream();
  return { close };
}
