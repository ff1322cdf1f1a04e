import { createRootRoute, createRoute, createRouter, lazyRouteComponent } from '@tanstack/react-router';
import { Loading } from './controls/loaded';
import { CrashPage, NotFoundPage } from './shell/dead-ends';
import { Shell } from './shell/shell';

const root = createRootRoute();
const shell = createRoute({ getParentRoute: () => root, id: 'shell', component: Shell });
const inShell = { getParentRoute: () => shell };

/** Pages that show a workspace, with the open tab of its side panel in the URL. */
const inWorkspace = {
  ...inShell,
  validateSearch: ({ panel }: Record<string, unknown>): { panel?: string } => ({
    panel: typeof panel === 'string' ? panel : undefined,
  }),
};

const pages = [
  createRoute({
    ...inShell,
    path: '/',
    component: lazyRouteComponent(() => import('./home/home-page'), 'HomePage'),
  }),
  createRoute({
    ...inShell,
    path: '/new',
    component: lazyRouteComponent(() => import('./workspaces/new-workspace-page'), 'NewWorkspacePage'),
  }),
  createRoute({
    ...inShell,
    path: '/workspaces',
    component: lazyRouteComponent(() => import('./workspaces/workspaces-page'), 'WorkspacesPage'),
  }),
  createRoute({
    ...inWorkspace,
    path: '/workspaces/$workspaceId',
    component: lazyRouteComponent(() => import('./workspaces/workspace-page'), 'WorkspacePage'),
  }),
  createRoute({
    ...inWorkspace,
    path: '/workspaces/$workspaceId/new',
    component: lazyRouteComponent(() => import('./sessions/new-session-page'), 'NewSessionPage'),
  }),
  createRoute({
    ...inWorkspace,
    path: '/workspaces/$workspaceId/job',
    component: lazyRouteComponent(() => import('./jobs/job-page'), 'JobPage'),
  }),
  createRoute({
    ...inWorkspace,
    path: '/workspaces/$workspaceId/sessions',
    component: lazyRouteComponent(() => import('./sessions/sessions-page'), 'SessionsPage'),
  }),
  createRoute({
    ...inWorkspace,
    path: '/sessions/$sessionId',
    component: lazyRouteComponent(() => import('./sessions/session-page'), 'SessionPage'),
  }),
  createRoute({
    ...inShell,
    path: '/grid',
    component: lazyRouteComponent(() => import('./grid/grid-page'), 'GridPage'),
  }),
  createRoute({ ...inShell, path: '$', component: NotFoundPage }),
] as const;

const embed = createRoute({
  getParentRoute: () => root,
  path: '/embed/$sessionId',
  component: lazyRouteComponent(() => import('./embed/embed-page'), 'EmbedPage'),
});

export const router = createRouter({
  routeTree: root.addChildren([shell.addChildren(pages), embed]),
  defaultPreload: 'intent',
  defaultPendingComponent: Loading,
  defaultErrorComponent: CrashPage,
  // A page starts afresh for another workspace or session, so no draft or error crosses over.
  defaultRemountDeps: ({ params }) => params,
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
