import type { Alert, StoredEvent } from '#events';
import type { Webhook } from '#platform';

/** ntfy fills these in from the body, so no user's text is ever put in a header. Others ignore them. */
const FOR_NTFY = { 'x-template': 'yes', 'x-title': '{{.title}}', 'x-message': '{{.message}}' };

/** Slack reads these three as markup, by which an agent could ping a whole channel. */
const forSlack = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** One form for Slack, which reads `text`, for ntfy, and for a program of the user's own. */
export function webhookRequest(
  { headers }: Webhook,
  { path, ...alert }: Alert,
  event: StoredEvent,
  dashboard: string,
): RequestInit {
  const { position, type, subject, time } = event;
  const url = dashboard + path;
  const text = `${forSlack(`${alert.title}. ${alert.message}`)}\n${url}`;
  return {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...FOR_NTFY, 'x-click': url, ...headers },
    body: JSON.stringify({ text, ...alert, url, event: { position, type, subject, time } }),
    // A followed redirect would become a GET, and look like a delivery.
    redirect: 'manual',
  };
}
