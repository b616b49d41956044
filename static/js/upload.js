// Shows how far a large file has got on its way to the server. The form works without this too.

document.querySelector("form[data-upload]").addEventListener("submit", (event) => {
  const form = event.target;
  const [button, meter] = [form.querySelector("button"), form.querySelector("[data-meter]")];
  const bar = meter.querySelector("progress");
  const request = new XMLHttpRequest();
  event.preventDefault();

  const refuse = (message) => {
    form.querySelector("[data-error]").textContent = message;
    [button.disabled, meter.hidden] = [false, true];
  };
  for (const error of form.querySelectorAll(".error")) error.textContent = "";
  const limit = Number(form.dataset.upload);
  if (form.elements.file.files[0].size > limit * 2 ** 20) {
    return refuse(`This file is too large: it may have ${limit} MB.`);
  }
  if (form.elements.file.files.length > Number(form.dataset.maxFiles)) {
    return refuse(`That is more than ${form.dataset.maxFiles} files. Put them in a zip.`);
  }

  [button.disabled, meter.hidden] = [true, false];
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.onerror = () => refuse("The server did not answer. Check the Wi-Fi, and try again.");
  request.onload = () => {
    if (request.status === 200) return location.assign(request.responseURL);
    const cause = request.response?.querySelector("main .error, main section > p")?.textContent;
    if (cause) refuse(cause);
    else if (request.status === 413) refuse("This file is larger than the server accepts.");
    else refuse("The server could not take the file.");
  };
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(new FormData(form));
});
