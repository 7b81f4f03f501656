// What Python wrote into the page as JSON. Every page has `phrases` there, and every page with a
// board has `parts`. The rest is each page's own, and so is the id of the element.

const holder = document.querySelector("#workbench-facts, #puzzle, #kakuro-sat-index");

export const facts = JSON.parse(holder.textContent);
