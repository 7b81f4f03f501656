// What Python wrote into the page, as its one element of JSON. Every page has `phrases` there, and
// every page with a board has `parts`. The rest is each page's own.

export const facts = JSON.parse(document.querySelector('[type="application/json"]').textContent);
