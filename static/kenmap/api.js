// Shows the API's schema. With no validator named, the viewer asks no other host for anything.
"use strict";

const apiPanel = document.getElementById("api");
SwaggerUIBundle({
  domNode: apiPanel,
  url: apiPanel.dataset.schema,
  validatorUrl: null,
  defaultModelsExpandDepth: -1,
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": apiPanel.dataset.csrf } }),
  onComplete: () => (apiPanel.dataset.drawn = ""),
});
