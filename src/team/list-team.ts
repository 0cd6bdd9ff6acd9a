import * as z from 'zod/mini';
import { defineOperation } from '../operation.ts';
import { readRoster, type Member } from './roster.ts';
import { readRouting, type RoutingRule } from './routing.ts';

export const listMembers = defineOperation(z.object({}), async (workspace): Promise<Member[]> =>
  readRoster(await workspace.state.snapshot()),
);

export const listRoutingRules = defineOperation(
  z.object({}),
  async (workspace): Promise<RoutingRule[]> => (await readRouting(await workspace.state.snapshot())).rules,
);
