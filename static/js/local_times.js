// Shows a `<time data-local>` in this device's time zone. The server wrote it in the campaign's.

import { all, setText } from "./dom.js";

const DAY = { weekday: "long", day: "numeric", month: "long" };
const STYLE = { ...DAY, hour: "numeric", minute: "2-digit", timeZoneName: "short" };

function showLocalTimes() {
  for (const time of all("time[data-local]")) setText(time, new Date(time.dateTime).toLocaleString([], STYLE));
}

document.addEventListener("starledger:updated", showLocalTimes);
showLocalTimes();
