((address, blocked) => {
  // The copy leaves out what runs or draws, and what forms hold, such as a session's token.
  const copy = document.documentElement.cloneNode(true);
  for (const tag of copy.querySelectorAll("script, style, noscript, svg, iframe, textarea, meta")) tag.remove();
  for (const tag of copy.querySelectorAll("input")) tag.removeAttribute("value");
  for (const tag of copy.querySelectorAll("[data-csrf], [data-preloaded]")) {
    tag.removeAttribute("data-csrf");
    tag.removeAttribute("data-preloaded");
  }
  const form = document.createElement("form");
  Object.assign(form, { action: address, method: "post", target: "_blank" });
  Object.assign(form, { enctype: "multipart/form-data", acceptCharset: "utf-8" });
  for (const [name, value] of [["url", location.href], ["html", copy.outerHTML]]) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  const tell = (event) => event.effectiveDirective === "form-action" && event.disposition === "enforce" && alert(blocked);
  document.addEventListener("securitypolicyviolation", tell);
  document.body.append(form);
  form.submit();
  setTimeout(() => {
    form.remove();
    document.removeEventListener("securitypolicyviolation", tell);
  }, 3000);
})
