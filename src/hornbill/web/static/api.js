import { queryString } from "./dom.js";

export async function api(path, parameters = {}, { method, json, body } = {}) {
  const response = await fetch(`/api/${path}?${queryString(parameters)}`, {
    method,
    body: json ? JSON.stringify(json) : body,
    headers: json ? { "Content-Type": "application/json" } : {},
  }).catch(() => {
    throw new Error("The request did not get through. Is `hornbill serve` still running, and the upload under 50 MB?");
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.detail ?? response.statusText);
  return answer;
}

export const about = await api("about");
