import { CatchBoundary } from '@tanstack/react-router';
import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { splitBlocks, type Block } from './blocks';
import classes from './markdown.module.css';

const PLUGINS = [remarkGfm];

/** An agent's link may lead out to the web, but not into the dashboard or to a script. */
function OutboundLink({ href = '', children }: { href?: string; children?: ReactNode }) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** Raw HTML needs no entry: react-markdown shows it as text. */
const COMPONENTS: Components = {
  a: OutboundLink,
  // Loading an image would send its URL, and whatever the agent put there, to another site.
  img: ({ src, alt }) => <OutboundLink href={src}>[image{alt && `: ${alt}`}]</OutboundLink>,
  // These scroll sideways, which a keyboard can do only with the focus on them.
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
};

const MarkdownBlock = memo(function MarkdownBlock({ text, plain }: Block) {
  const asItIs = <p className={classes.plain}>{text}</p>;
  if (plain) return asItIs;
  return (
    // Thousands of nested quotes overflow the parser's stack.
    <CatchBoundary getResetKey={() => 'never'} errorComponent={() => asItIs}>
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </CatchBoundary>
  );
});

export function Markdown({ text }: { text: string }) {
  return (
    <div className={classes.markdown}>
      {splitBlocks(text).map((block, index) => (
        <MarkdownBlock key={index} {...block} />
      ))}
    </div>
  );
}
