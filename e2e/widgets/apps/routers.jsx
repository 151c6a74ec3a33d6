import * as TanStack from '@tanstack/react-router';
import { createRoot } from 'react-dom/client';
import * as ReactRouter from 'react-router';
import { createApp, h } from 'vue';
import * as VueRouter from 'vue-router';
import { Route } from 'wouter';

const PATHS = ['/', '/settings'];

/** No screen links to another, so only the router itself can get there. */
function Screen({ path }) {
  Object.assign(window.state, { screen: path });
  return <h1>{path}</h1>;
}

const reactRoutes = PATHS.map((path) => ({ path, element: <Screen path={path} /> }));

const withReactRouter = (createRouter) => (root) =>
  createRoot(root).render(<ReactRouter.RouterProvider router={createRouter(reactRoutes)} />);

export const reactRouter = withReactRouter(ReactRouter.createBrowserRouter);
export const reactHashRouter = withReactRouter(ReactRouter.createHashRouter);

export function tanStack(root) {
  const top = TanStack.createRootRoute();
  const routes = PATHS.map((path) =>
    TanStack.createRoute({ getParentRoute: () => top, path, component: () => <Screen path={path} /> }),
  );
  const router = TanStack.createRouter({ routeTree: top.addChildren(routes) });
  createRoot(root).render(<TanStack.RouterProvider router={router} />);
}

export function wouter(root) {
  createRoot(root).render(
    PATHS.map((path) => (
      <Route key={path} path={path}>
        <Screen path={path} />
      </Route>
    )),
  );
}

const withVueRouter = (createHistory) => (root) => {
  const routes = PATHS.map((path) => ({
    path,
    component: { render: () => h('h1', (window.state.screen = path)) },
  }));
  const router = VueRouter.createRouter({ history: createHistory(), routes });
  createApp(VueRouter.RouterView).use(router).mount(root);
};

export const vueRouter = withVueRouter(VueRouter.createWebHistory);
export const vueHashRouter = withVueRouter(VueRouter.createWebHashHistory);
