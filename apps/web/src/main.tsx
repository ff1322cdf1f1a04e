import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.layer.css';
import './engine/theme/global.css';
import { MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { SignInGate } from './core/access/sign-in-gate';
import { queryClient } from './engine/api/query-client';
import { actOncePerGesture } from './engine/controls/gesture';
import { router } from './router';
import { cssVariables, theme } from './engine/theme/theme';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root.');

actOncePerGesture();

createRoot(root).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      <QueryClientProvider client={queryClient}>
        <SignInGate>
          <RouterProvider router={router} />
        </SignInGate>
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
