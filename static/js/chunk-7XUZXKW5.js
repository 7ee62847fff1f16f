var e={queued:new Set};function r(n){e.run=n,e.runShown?.(n)}export{e as a,r as b};
