// A web server may let a browser keep a page for hours, in which a turn is played, or played again.
// So a page that came straight from the cache is asked for anew. If it has not changed, that costs a few bytes.
"use strict";

{
  const [visit] = performance.getEntriesByType("navigation");
  const isFromCache = visit?.type === "navigate" && visit.transferSize === 0;
  if (isFromCache && location.protocol.startsWith("http") && navigator.onLine) location.reload();
}
