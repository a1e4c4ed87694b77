// Commands that the reader can copy into a shell.

/** Makes a command that names the page's folder as "." run from any folder. */
function located(command) {
  const start = "roshambo match --run ";
  if (location.protocol !== "file:" || !command.startsWith(`${start}. `)) return command;
  let path;
  try {
    path = decodeURIComponent(location.pathname).replace(/\/[^/]*$/, "");
  } catch {
    return command; // The folder's name is not Unicode.
  }
  let word = /^[\w\-+=:,./@]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  if (location.host || /^\/[a-z]:/i.test(path)) {
    word = `"${location.host ? `//${location.host}${path}` : path.slice(1)}"`; // Windows
  }
  return start + word + command.slice(start.length + 1);
}

function addCopyButton(command) {
  const button = element("button", { type: "button", ariaLive: "polite" }, "Copy");
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(command);
    try {
      await navigator.clipboard.writeText(command.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => {
    button.textContent = "Copy";
  });
  const box = element("div", { className: "copyable" });
  command.replaceWith(box);
  box.append(command, button);
}

for (const command of all("pre.command")) {
  command.textContent = located(command.textContent);
  addCopyButton(command);
}
