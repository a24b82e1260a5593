// Comforts only: every page works without this file.
for (const button of document.querySelectorAll("[data-copy]")) {
  const source = document.getElementById(button.dataset.copy);
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    source.select();
    // The clipboard is closed to pages served over plain HTTP.
    if (navigator.clipboard) await navigator.clipboard.writeText(source.value);
    else document.execCommand("copy");
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 2000);
  });
}

for (const form of document.querySelectorAll("[data-lines]")) {
  form.querySelector("button").hidden = true;
  form.addEventListener("change", () => {
    const lines = new FormData(form).getAll("do").filter(Boolean);
    document.getElementById(form.dataset.lines).value = lines.join("\n");
  });
}
