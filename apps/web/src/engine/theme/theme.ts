import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const FONT = "'Inter Variable', system-ui, sans-serif";

export const theme = createTheme({
  fontFamily: FONT,
  fontFamilyMonospace: "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace",
  fontSizes: { xs: '0.75rem', sm: '0.8125rem', md: '0.875rem', lg: '1rem', xl: '1.25rem' },
  headings: { fontFamily: FONT, fontWeight: '600' },
  black: '#1b1c22',
  primaryColor: 'accent',
  primaryShade: 6,
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  // prettier-ignore
  colors: {
    accent: ['#f1f1fd', '#e4e5fb', '#c9cbf6', '#b0b3f3', '#989cf0', '#7479e3', '#5a5fd8', '#4c50c4', '#4044a8', '#35388a'],
    gray: ['#f8f8fa', '#f1f1f4', '#e9e9ed', '#e3e3e8', '#d8d8df', '#9697a3', '#5f616e', '#4b4d59', '#32333c', '#1b1c22'],
    dark: ['#e4e5ea', '#b9bbc5', '#9395a2', '#6b6d79', '#2e3038', '#24252c', '#1b1c21', '#131418', '#0d0e11', '#08090b'],
  },
  components: {
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray' } },
    Anchor: { defaultProps: { underline: 'always' } },
    Button: { defaultProps: { size: 'xs' }, styles: { root: { fontWeight: 500 } } },
    InputWrapper: {
      defaultProps: { inputWrapperOrder: ['label', 'input', 'description', 'error'] },
      styles: { label: { fontWeight: 500, marginBottom: 4 } },
    },
    // The placeholder is a child that a menu may not have.
    Menu: { defaultProps: { withInitialFocusPlaceholder: false } },
    Select: { defaultProps: { allowDeselect: false, checkIconPosition: 'right' } },
  },
});

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--sunken': 'var(--mantine-color-gray-0)',
    '--raised': 'var(--mantine-color-white)',
    '--hover': 'var(--mantine-color-gray-1)',
    '--selected': 'var(--mantine-color-gray-2)',
    '--line': 'var(--mantine-color-gray-2)',
    '--accent': 'var(--mantine-color-accent-6)',
    '--warning': '#965400',
    '--danger': '#bd2d33',
    '--success': '#177044',
    '--mantine-color-error': 'var(--danger)',
  },
  dark: {
    '--sunken': 'var(--mantine-color-dark-8)',
    '--raised': 'var(--mantine-color-dark-6)',
    '--hover': 'var(--mantine-color-dark-6)',
    '--selected': 'var(--mantine-color-dark-5)',
    '--line': 'var(--mantine-color-dark-5)',
    '--accent': 'var(--mantine-color-accent-4)',
    '--warning': '#eab054',
    '--danger': '#f3807f',
    '--success': '#5cc791',
    // Mantine's are darker than the page, so a pressed or hovered button would look like a hole.
    '--mantine-color-gray-light': 'var(--selected)',
    '--mantine-color-gray-light-hover': 'var(--mantine-color-dark-4)',
    '--mantine-color-accent-light-color': 'var(--mantine-color-accent-3)',
    '--mantine-color-error': 'var(--danger)',
  },
});
