import { SegmentedControl, Splitter } from '@mantine/core';
import { useNarrow } from '../../engine/theme/use-narrow';
import { PageHeader } from '../page/page';
import { GridPane } from './grid-pane';
import classes from './grid.module.css';
import type { Layout } from './layout';
import { useGrid, type Grid } from './use-grid';

const MIN_SHARE = 15;

export function GridPage() {
  const grid = useGrid();
  const narrow = useNarrow();
  return (
    <>
      <PageHeader title="Grid">
        {narrow && grid.panes.length > 1 && (
          <SegmentedControl
            aria-label="Pane on show"
            size="xs"
            className={classes.switcher}
            data={grid.panes.map(({ id }, index) => ({ value: id, label: `Pane ${index + 1}` }))}
            value={grid.front.id}
            onChange={grid.bringToFront}
          />
        )}
      </PageHeader>
      <div className={classes.grid}>
        <Part grid={grid} part={narrow ? grid.front : grid.layout} />
      </div>
    </>
  );
}

function Part({ grid, part }: { grid: Grid; part: Layout }) {
  if (!('parts' in part)) return <GridPane key={part.id} grid={grid} pane={part} />;
  return (
    <Splitter
      key={part.id}
      h="100%"
      lineSize={1}
      withHandle={false}
      classNames={{ handle: classes.handle }}
      getHandleProps={() => ({ 'aria-label': 'Resize the panes' })}
      orientation={part.orientation}
      sizes={[part.share, 100 - part.share]}
      onSizeChange={([share]) => grid.resize(part, Number(share))}
    >
      {part.parts.map((inner) => (
        <Splitter.Pane key={inner.id} defaultSize={50} min={MIN_SHARE}>
          <Part grid={grid} part={inner} />
        </Splitter.Pane>
      ))}
    </Splitter>
  );
}
