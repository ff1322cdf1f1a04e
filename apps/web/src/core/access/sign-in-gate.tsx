import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useReducer, type ReactNode } from 'react';
import type { SignInBody } from '#events';
import { queryClient } from '../../engine/api/query-client';
import { isUnanswered } from '../../engine/api/request';
import { useAction } from '../../engine/api/use-action';
import { Loading } from '../../engine/controls/loaded';
import { currentToken, keepToken, lendToken, useToken, wasRefused } from '../../engine/api/token';
import { WithCaller } from './caller';
import { SignedOutPage } from './signed-out-page';

const REFUSAL = new Error('That token was not accepted. It may be mistyped, or it was revoked.');

function secretsInUrl() {
  const given = new URLSearchParams(location.hash.slice(1));
  const [code, token] = [given.get('signin'), given.get('token')];
  return code || token !== null ? { code, token } : null;
}

function switchTo(token: string): void {
  if (token !== currentToken()) queryClient.removeQueries();
  lendToken(token);
}

export function SignInGate({ children }: { children: ReactNode }) {
  const token = useToken();
  const [, redraw] = useReducer((times: number) => times + 1, 0);
  const signIn = useAction(async (write, body: SignInBody) => {
    const answer = await write('POST /sign-in', { body });
    queryClient.removeQueries();
    keepToken(answer.token);
  });

  const followLink = () => {
    const secrets = secretsInUrl();
    if (!secrets) return;
    // A secret is used once, and stays out of the history.
    history.replaceState(history.state, '', location.pathname + location.search);
    if (secrets.code) signIn.mutate({ code: secrets.code });
    else switchTo(secrets.token ?? '');
    redraw();
  };
  useEffect(followLink);
  useWindowEvent('hashchange', followLink);

  if (secretsInUrl() || signIn.isPending) return <Loading />;
  if (token) return <WithCaller key={token}>{children}</WithCaller>;
  const retry = signIn.isError && isUnanswered(signIn.error) ? () => signIn.mutate(signIn.variables) : null;
  return (
    <SignedOutPage
      error={signIn.error ?? (wasRefused(token) ? REFUSAL : null)}
      onRetry={retry}
      onToken={(pasted) => {
        signIn.reset();
        switchTo(pasted);
      }}
    />
  );
}
