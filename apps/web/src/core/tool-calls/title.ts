const OWN_TOOL = /^mcp__reprise__(\w+)$/;

/** Agents title a call to one of Reprise's tools with its wire name. This puts that into words. */
export const toolTitle = (title: string): string =>
  title.replace(OWN_TOOL, (_, tool: string) => `Reprise: ${tool.replaceAll('_', ' ')}`);
