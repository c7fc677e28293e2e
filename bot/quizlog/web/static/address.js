// Puts the match's id in place of `last`, so that a copy of the address opens the same match.
"use strict";

{
  const { match } = document.querySelector("[data-match]").dataset;
  const path = location.pathname.replace(/(\/matches\/)[^/]+(?=(\/rounds\/\d+)?\/?$)/, `$1${match}`);
  history.replaceState(null, "", path + location.search + location.hash);
}
