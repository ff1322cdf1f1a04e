/** nats.js takes credentials as options, not from the URL. A cluster's URLs are separated by commas. */
export function natsOptions(natsUrl: string) {
  const urls = natsUrl.split(',').map((url) => new URL(url.trim()));
  const [user, pass] = [urls[0]?.username, urls[0]?.password].map((part) => decodeURIComponent(part ?? ''));
  return {
    servers: urls.map(({ host }) => host),
    ...(urls[0]?.protocol === 'tls:' && { tls: {} }),
    ...(pass ? { user, pass } : user ? { token: user } : {}),
  };
}
