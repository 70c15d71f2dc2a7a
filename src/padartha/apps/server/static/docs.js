// The OpenAPI document as a page, with a form to try each operation.
import { $, send } from "./client.js";

const { el, fill, note } = window.Padartha;

function outline(api, schema, indent = "") {
  const inner = (part) => outline(api, part, indent);
  if (schema.$ref) return inner(api.components.schemas[schema.$ref.split("/").at(-1)]);
  if (schema.anyOf) return schema.anyOf.map(inner).join(" | ");
  if (schema.enum) return schema.enum.join(" | ");
  if (schema.items) return `[${inner(schema.items)}]`;
  if (!schema.properties) return schema.type ?? "any";
  const fields = Object.entries(schema.properties).map(([name, field]) =>
    `${indent}  ${name}${schema.required?.includes(name) ? "" : "?"}: ${outline(api, field, `${indent}  `)}`
    + (field.description ? `  // ${field.description}` : ""));
  return `{\n${fields.join("\n")}\n${indent}}`;
}

function operation(api, path, method, { description, parameters = [], requestBody, responses }) {
  const request = requestBody?.content["application/json"].schema;
  const { required = [], properties } = api.components.schemas[request?.$ref.split("/").at(-1)] ?? {};
  const example = Object.fromEntries(required.map((name) => [name, properties[name].examples?.[0] ?? []]));
  const body = request && el("textarea", { value: JSON.stringify(example), ariaLabel: "Request body" });
  const inputs = parameters.map(({ schema }) =>
    el("input.button", { value: schema.examples?.[0] ?? "", placeholder: outline(api, schema) }));
  const result = el("pre.result");
  async function attempt() {
    const query = new URLSearchParams();
    let address = path;
    parameters.forEach((parameter, n) => {
      if (parameter.in === "path") address = address.replace(`{${parameter.name}}`, encodeURIComponent(inputs[n].value));
      else if (inputs[n].value) query.set(parameter.name, inputs[n].value);
    });
    const reply = await send(method, `${address}?${query}`, body?.value);
    const isJson = reply.headers.get("content-type").includes("json");
    result.textContent = isJson ? JSON.stringify(await reply.json(), null, 2) : await reply.text();
  }
  return el("details.pd-card", {},
    el("summary", {}, el("b", {}, `${method} ${path}`), note(description)),
    request && el("pre", {}, `Request ${outline(api, request)}`),
    el("pre", {}, `Reply ${outline(api, Object.values(responses[200].content)[0].schema)}`),
    body,
    el(".row", {}, parameters.map(({ name }, n) => el("label", {}, `${name} `, inputs[n])),
      el("button.button.primary", { onclick: attempt }, "Send")),
    result);
}

send("GET", "/openapi.json").then((reply) => reply.json()).then((api) => {
  fill($("operations"), note(api.info.description), Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, facts]) => operation(api, path, method.toUpperCase(), facts))));
});
