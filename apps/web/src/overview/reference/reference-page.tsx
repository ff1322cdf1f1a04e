import { EmptyState, Group, SegmentedControl, Text, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { useState } from 'react';
import { List } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { Sentence } from '../../engine/controls/sentence';
import { PageBody, PageHeader } from '../page/page';
import { asyncApiQuery, openApiQuery } from './documents';
import { matches, messagesOf, routesOf, type Entry } from './entries';
import { EntryRow } from './entry-row';

const INTRODUCTION =
  'Call a route with `Authorization: Bearer TOKEN`, or publish a request over NATS. Outcomes tell what came of either. Tools can read all this from `/api/openapi.json` and `/api/asyncapi.json`.';
const KINDS = ['All', 'Routes', 'Requests', 'Outcomes'];

const kindOf = ({ method, group }: Entry) => (method ? 'Routes' : group);

export function ReferencePage() {
  const routesQuery = useQuery({ ...openApiQuery, select: routesOf });
  const messagesQuery = useQuery({ ...asyncApiQuery, select: messagesOf });
  return (
    <>
      <PageHeader title="API reference" />
      <Loaded query={routesQuery}>
        {(routes) => (
          <Loaded query={messagesQuery}>
            {(messages) => <Reference entries={[...routes, ...messages]} />}
          </Loaded>
        )}
      </Loaded>
    </>
  );
}

function Reference({ entries }: { entries: Entry[] }) {
  const { q } = useSearch({ from: '/shell/reference' });
  const navigate = useNavigate();
  // The URL follows a keystroke too late to be the input's own state.
  const [search, setSearch] = useState(q ?? '');
  const [kind, setKind] = useState('All');
  const type = (typed: string) => {
    setSearch(typed);
    void navigate({ to: '/reference', search: { q: typed || undefined }, replace: true });
  };
  const found = entries.filter((entry) => ['All', kindOf(entry)].includes(kind) && matches(entry, search));

  return (
    <PageBody width={860}>
      <div>
        <Text size="sm" c="dimmed" mb="md">
          <Sentence text={INTRODUCTION} />
        </Text>
        <Group gap="xs">
          <TextInput
            flex="1 1 240px"
            aria-label="Search the reference"
            placeholder="Search by name, field or role"
            leftSection={<IconSearch size={14} />}
            value={search}
            onChange={(event) => type(event.currentTarget.value)}
          />
          <SegmentedControl aria-label="Kind" data={KINDS} value={kind} onChange={setKind} />
        </Group>
      </div>
      {[...Map.groupBy(found, ({ group }) => group)].map(([group, members]) => (
        <List key={group} title={group}>
          {members.map((entry) => (
            <EntryRow key={`${entry.method} ${entry.name}`} entry={entry} />
          ))}
        </List>
      ))}
      {found.length === 0 && <EmptyState size="sm" icon={<IconSearch />} title="Nothing matches" />}
    </PageBody>
  );
}
