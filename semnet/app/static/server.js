// Requests to the server. Addresses are relative, and so carry the secret of the page's own.

import { language, t } from "./words.js";

export class Refusal extends Error {}

export async function send(path, query = {}, { json, ...how } = {}) {
  const given = Object.entries({ ...query, language }).filter(([, value]) => value != null);
  if (json) how = { method: "POST", body: JSON.stringify(json), ...how };
  const headers = json ? { "Content-Type": "application/json" } : {};
  let response;
  try {
    response = await fetch(`api/${path}?${new URLSearchParams(given)}`, { headers, ...how });
  } catch (error) {
    if (error.name === "AbortError") throw Object.assign(new Refusal(), { cancelled: true });
    throw Object.assign(new Refusal(t("The workbench doesn't answer.")), { unreachable: true });
  }
  if (response.ok) return response;
  const { error, cancelled } = await response.json().catch(() => ({}));
  const refusal = new Refusal(error ?? response.statusText);
  throw Object.assign(refusal, { cancelled, unreachable: response.status === 403 });
}

export const ask = async (...request) => (await send(...request)).json();
