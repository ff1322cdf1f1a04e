import { isWithin, RECIPE_DEFAULTS, type Recipe } from '#events';
import { refuse, type Refusal } from '../../engine/decision.js';

export const withDefaults = (recipe: Recipe): Required<Recipe> => ({
  ...recipe,
  allowAdditions: recipe.allowAdditions ?? RECIPE_DEFAULTS.allowAdditions,
  cleanCheck: recipe.cleanCheck ?? RECIPE_DEFAULTS.cleanCheck,
  sandbox: recipe.sandbox ?? RECIPE_DEFAULTS.sandbox,
  teardown: recipe.teardown ?? RECIPE_DEFAULTS.teardown,
  env: recipe.env ?? RECIPE_DEFAULTS.env,
  services: recipe.services ?? RECIPE_DEFAULTS.services,
  mcpServers: recipe.mcpServers ?? RECIPE_DEFAULTS.mcpServers,
  instructions: recipe.instructions ?? RECIPE_DEFAULTS.instructions,
  prompts: recipe.prompts ?? RECIPE_DEFAULTS.prompts,
});

/** Refuses parts that are each valid, but do not go together. `folders` are those that the agent works on. */
export function refuseRecipe(recipe: Recipe, ...folders: string[]): Refusal | undefined {
  const { checks, cleanCheck, allowAdditions } = withDefaults(recipe);
  const invalid = (detail: string) => refuse('invalid_request', detail);
  for (const [index, { holdout }] of checks.entries()) {
    if (holdout === undefined) continue;
    if (!cleanCheck)
      return invalid(
        `checks.${index}.holdout: it runs only on the clean copy, so “Check on a clean copy” (cleanCheck) must be on.`,
      );
    if (folders.some((folder) => isWithin(folder, holdout)))
      return invalid(`checks.${index}.holdout: must be outside the repository, where agents would read it.`);
  }
  return allowAdditions && !cleanCheck
    ? invalid(
        'allowAdditions: additions are checked on the clean copy, so “Check on a clean copy” (cleanCheck) must be on.',
      )
    : undefined;
}
