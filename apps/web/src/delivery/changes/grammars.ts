import { useQuery } from '@tanstack/react-query';
import { refractor, type Syntax } from 'refractor/core';

/** By extension, or by name for a file that has none. */
const GRAMMARS: [endings: string, load: () => Promise<{ default: Syntax }>][] = [
  ['sh bash zsh', () => import('refractor/bash')],
  ['c h', () => import('refractor/c')],
  ['cc cpp cxx hpp', () => import('refractor/cpp')],
  ['cs', () => import('refractor/csharp')],
  ['css', () => import('refractor/css')],
  ['dockerfile', () => import('refractor/docker')],
  ['go', () => import('refractor/go')],
  ['ini cfg', () => import('refractor/ini')],
  ['java', () => import('refractor/java')],
  ['json jsonc jsonl', () => import('refractor/json')],
  ['kt kts', () => import('refractor/kotlin')],
  ['makefile mk', () => import('refractor/makefile')],
  ['md mdx', () => import('refractor/markdown')],
  ['html xml svg vue svelte', () => import('refractor/markup')],
  ['php', () => import('refractor/php')],
  ['py pyi', () => import('refractor/python')],
  ['rb', () => import('refractor/ruby')],
  ['rs', () => import('refractor/rust')],
  ['scss', () => import('refractor/scss')],
  ['sql', () => import('refractor/sql')],
  ['swift', () => import('refractor/swift')],
  ['toml', () => import('refractor/toml')],
  ['tsx jsx js mjs cjs', () => import('refractor/tsx')],
  ['ts mts cts', () => import('refractor/typescript')],
  ['yaml yml', () => import('refractor/yaml')],
];

/** The language to highlight a file in, once its grammar has loaded. Until then the file is plain text. */
export function useLanguage(path: string): string | null {
  const ending = path.toLowerCase().split(/[./]/).at(-1) ?? '';
  const language = useQuery({
    queryKey: ['grammar', ending],
    staleTime: 'static',
    queryFn: async () => {
      const [, load] = GRAMMARS.find(([endings]) => endings.split(' ').includes(ending)) ?? [];
      if (!load) return null;
      const { default: grammar } = await load();
      refractor.register(grammar);
      return grammar.displayName;
    },
  });
  return language.data ?? null;
}
