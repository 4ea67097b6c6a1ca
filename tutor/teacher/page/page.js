// Finds a student's sheet, keeps what they type in the browser, and saves it as a file.
// Nothing is marked here, and nothing is sent anywhere.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const parts = () => [...document.querySelectorAll("[data-part]")];

let student = ""; // as they typed it
let sheet = ""; // the id of their sheet

// These two must agree with `_as_typed` and `_hashed` in homework_page.py.
function asTyped(text) {
  return text.normalize("NFKC").toLowerCase().trim().split(/\s+/).join(" ");
}

async function hashed(typed) {
  const bytes = new TextEncoder().encode(`${data.homework} ${typed}`);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest.slice(0, 10)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Uses the browser's storage. A private window or a preview may forbid that, and the student is told.
function withStorage(use) {
  try {
    return use();
  } catch {
    byId("kept").className = "box wrong";
    byId("kept").textContent =
      "This browser cannot keep what you type. Press Save my answers before you close or " +
      "reload the page, and hand in the file that it saves.";
    return null;
  }
}

// Returns a part's answer as it would be typed: "0.76", "B", "A, C" or "1B 2A".
function answerTo(part) {
  const fields = part.querySelectorAll("textarea, select, input:checked");
  // The code that a box begins with is no answer until it is changed.
  const changed = [...fields].filter((each) => each.type !== "textarea" || each.value !== each.defaultValue);
  const values = changed.map((field) => field.value).filter(Boolean);
  return values.join(part.dataset.kind === "select" ? ", " : " ");
}

function answers() {
  return Object.fromEntries(parts().map((part) => [part.dataset.part, answerTo(part)]));
}

// Puts the answers that the browser has kept into their boxes and buttons.
function restoreAnswers() {
  const kept = withStorage(() => JSON.parse(localStorage.getItem(sheet))) ?? {};
  for (const part of parts()) {
    const answer = kept[part.dataset.part] ?? "";
    const chosen = answer.split(/,? /);
    for (const box of part.querySelectorAll("textarea")) box.value = answer || box.defaultValue;
    for (const button of part.querySelectorAll("input")) button.checked = chosen.includes(button.value);
    for (const list of part.querySelectorAll("select")) {
      list.value = [...list.options].find((each) => chosen.includes(each.value))?.value ?? "";
    }
  }
  document.querySelectorAll("textarea").forEach(fitBox);
  countAnswers();
}

// Makes a box as tall as its text, and copies that text to where it is printed.
function fitBox(box) {
  if (box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight + 2}px`;
  box.nextElementSibling.textContent = box.value;
}

function countAnswers() {
  const all = Object.values(answers());
  const filled = all.filter((answer) => answer.trim());
  byId("answered").textContent = `You have answered ${filled.length} of ${all.length}.`;
}

// Shows the sheet of the student who goes by `name`, or says that there is none.
async function showSheet(name) {
  if (!crypto.subtle) {
    byId("not-found").textContent = "Download this page and open the file, or use an https address.";
    return;
  }
  sheet = data.foundBy[await hashed(asTyped(name))];
  if (!sheet) {
    byId("not-found").textContent =
      `I cannot find “${name}” on the class list. Check the spelling, or ask your teacher.`;
    return;
  }
  student = name.trim();
  withStorage(() => sessionStorage.setItem(data.homework, student));
  byId("name").textContent = student;
  byId("sheet").innerHTML = data.sheets[sheet].map((place) => data.lines[place]).join("\n");
  byId("who").hidden = true;
  byId("homework").hidden = false;
  restoreAnswers();
  byId("whose").focus();
}

function leave() {
  withStorage(() => sessionStorage.removeItem(data.homework));
  location.reload();
}

function saveFile() {
  const saved = { title: data.title, student, homework: data.homework, sheet, answers: answers() };
  const link = document.createElement("a");
  link.download = `${data.title} ${student}`.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80) + ".json";
  link.href = URL.createObjectURL(
    new Blob([JSON.stringify(saved, null, 1)], { type: "application/json" }),
  );
  link.click();
  byId("saved").textContent =
    `Your browser is saving ${link.download}, usually in Downloads. Now hand in that file.`;
}

byId("who").addEventListener("submit", (event) => {
  event.preventDefault();
  showSheet(byId("student").value);
});

byId("sheet").addEventListener("input", ({ target }) => {
  if (target.type === "textarea") fitBox(target);
  if (target.type === "checkbox") {
    // "None of them" and the other options exclude each other.
    for (const other of target.closest("[data-part]").querySelectorAll("input")) {
      if ((other.value === "none") !== (target.value === "none")) other.checked = false;
    }
  }
  withStorage(() => localStorage.setItem(sheet, JSON.stringify(answers())));
  countAnswers();
  if (byId("saved").textContent) {
    byId("saved").textContent = "You have changed an answer. Save again, and hand in the new file.";
  }
});

byId("sheet").addEventListener("submit", (event) => event.preventDefault());
byId("save").addEventListener("click", saveFile);
byId("leave").addEventListener("click", leave);
byId("erase").addEventListener("click", () => {
  if (!confirm("Erase your answers from this browser? Files that you have saved are kept.")) return;
  withStorage(() => localStorage.removeItem(sheet));
  leave();
});

// Another tab has changed the answers. Without this, the next key here would undo that.
addEventListener("storage", ({ key }) => key === sheet && restoreAnswers());

const returning = withStorage(() => sessionStorage.getItem(data.homework));
if (returning) showSheet(returning);
