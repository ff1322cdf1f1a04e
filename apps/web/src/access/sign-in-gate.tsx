import { useWindowEvent } from '@mantine/hooks';
import { Fragment, useEffect, type ReactNode } from 'react';
import type { SignInBody } from '#events';
import { queryClient } from '../api/query-client';
import { isUnanswered } from '../api/request';
import { useAction } from '../api/use-action';
import { Loading } from '../controls/loaded';
import { SignedOutPage } from './signed-out-page';
import { keepToken, useToken } from './token';

const codeInUrl = () => new URLSearchParams(location.hash.slice(1)).get('signin');

/** Takes the code out of the URL, so that it is used once and stays out of the history. */
function takeCode(): string | null {
  const code = codeInUrl();
  if (code) history.replaceState(history.state, '', location.pathname + location.search);
  return code;
}

export function SignInGate({ children }: { children: ReactNode }) {
  const token = useToken();
  const signIn = useAction(async (write, body: SignInBody) => {
    const answer = await write<{ token: string }>('POST', '/sign-in', body);
    queryClient.removeQueries();
    keepToken(answer.token);
  });

  const followLink = () => {
    const code = takeCode();
    if (code) signIn.mutate({ code });
  };
  useEffect(followLink);
  useWindowEvent('hashchange', followLink);

  if (codeInUrl() || signIn.isPending) return <Loading />;
  if (token) return <Fragment key={token}>{children}</Fragment>;
  const retry = signIn.isError && isUnanswered(signIn.error) ? () => signIn.mutate(signIn.variables) : null;
  return <SignedOutPage error={signIn.error} onRetry={retry} />;
}
