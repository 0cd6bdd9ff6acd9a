import * as fs from 'node:fs';
import { trackingRef } from '../backends/backend-name.ts';
import { checkFetched } from '../backends/check-fetched.ts';
import { forkedFrom } from '../backends/state-remotes.ts';
import type { Workspace } from '../backends/workspace.ts';
import { SquadError } from '../errors.ts';
import type { GitConfig } from '../git/git-config.ts';
import type { GitRepository } from '../git/git-repository.ts';
import { GitRemote } from '../git/remote-git.ts';
import type { NetworkOptions } from '../git/remote-process.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { change } from '../transaction/change.ts';
import { Exchange, type ExchangeOptions, type SharedRef } from './exchange.ts';
import { carryForward, formerRefs } from './former-refs.ts';
import { holdFile } from './hold.ts';
import { recordUsersPush } from './last-shared.ts';
import { contains } from './merge-base.ts';
import { mergeNotesTrees } from './notes-tree.ts';
import { privateKeysBehind } from './private-keys.ts';
import { migratedFile, withheldInBackground, type Withheld } from './publication.ts';
import { squashNotes } from './publish-notes.ts';
import { rewriteUnpublished } from './rewrite-unpublished.ts';
import { notesPrefixOf } from './sync-status.ts';
import {
  isMemoryOrLog,
  keptNameOf,
  planLocalMirrorTakeover,
  planMirrorIntake,
  UPSTREAM_NOTES,
} from './upstream-notes.ts';

export interface RunOptions extends Pick<ExchangeOptions, 'recovery'> {
  remote: string;
  config: GitConfig;
  network: NetworkOptions;
  background: boolean;
  userPushed: boolean;
  allowSecret: boolean;
}

/** One sync of all of a team's refs: the state, the refs that it has left, and the notes. */
export class SyncRun {
  readonly exchange: Exchange;
  readonly pulledFromUpstream: RefName[] = [];
  readonly carried: string[] = [];
  /** Failures of refs other than the state's. They do not hold it up. */
  readonly problems: SquadError[] = [];
  private readonly workspace: Workspace;
  private readonly git: GitRepository;
  private readonly options: RunOptions;
  private readonly remote: GitRemote;
  private notes: RefName[] = [];
  private former: RefName[] = [];
  private userPushed = false;

  constructor(workspace: Workspace, options: RunOptions) {
    this.workspace = workspace;
    this.git = workspace.requireGit('Sync');
    this.options = options;
    this.remote = new GitRemote(this.git, options.remote, options.network);
    this.exchange = this.exchangeWith(this.remote);
  }

  async pull(): Promise<void> {
    const { workspace, git, exchange, remote } = this;
    const authority = await workspace.authority();
    const shared = new Map<RefName, ObjectId | undefined>();
    const former = await formerRefs(workspace, authority);
    for (const ref of authority.ref ? [authority.ref, ...former] : former)
      shared.set(ref, await recordUsersPush(git, remote.name, ref));
    try {
      await exchange.fetch();
      if (authority.ref) this.userPushed = this.options.userPushed && (await this.pushWasReal(authority.ref));
      for (const name of shared.keys()) {
        if (name === authority.ref) await exchange.pull({ name });
        else if (exchange.theirs.has(name) && (await this.apart(() => exchange.pull({ name }))))
          this.former.push(name);
      }
      // What was just merged can say that the team has moved.
      const { ref } = await workspace.authority();
      if (ref && !shared.has(ref)) await exchange.pull({ name: ref });
      if (authority.ref && ref !== authority.ref) this.former.push(authority.ref);
      this.former = this.former.filter((name) => name !== ref);
      if (ref) await this.pullBesideState(ref);
    } finally {
      // Also when offline: writes left on an old ref are invisible until they are carried.
      for (const ref of await formerRefs(workspace, await workspace.authority()))
        await this.apart(async () =>
          this.carried.push(...(await carryForward(workspace, ref, shared.get(ref)))),
        );
    }
  }

  async push(): Promise<Withheld | undefined> {
    const { workspace, exchange, remote, userPushed } = this;
    const authority = await workspace.authority();
    const { ref } = authority;
    if (this.options.background) {
      const theirs = ref && exchange.theirs.get(ref);
      const withheld = await withheldInBackground(workspace, {
        authority,
        remote: remote.name,
        theirs,
        userPushed,
      });
      if (withheld) return withheld;
    }
    const asState = (name: RefName): SharedRef => ({
      name,
      prepare: async (ours) => this.rewritten(name, ours, await privateKeysBehind(this.git, ours)),
    });
    if (ref) {
      await exchange.push([asState(ref)]);
      fs.rmSync(migratedFile(workspace, ref), { force: true });
    }
    if (!this.options.background || userPushed) fs.rmSync(holdFile(workspace), { force: true });
    // Only now: an old ref's marker sends teammates to the new one.
    await this.apart(() => exchange.push(this.former.map(asState)));
    const mirror = ref && exchange.theirs.get(UPSTREAM_NOTES);
    if (mirror && (await this.git.resolveRef(keptNameOf(mirror))))
      await this.apart(() => remote.rename(UPSTREAM_NOTES, keptNameOf(mirror), mirror));
    await this.apart(() => exchange.push(this.notes.map((name) => this.asNotes(name))));
    return undefined;
  }

  private async pullBesideState(ref: RefName): Promise<void> {
    const { workspace, git, exchange } = this;
    await this.apart(() => this.takeInUpstreamMirror());
    this.notes = await this.pullNotes(exchange);
    const upstream = forkedFrom(this.options.config, this.remote.name);
    if (!upstream || (exchange.theirs.has(ref) && !(await git.resolveRef(trackingRef(upstream, ref)))))
      return;
    const source = this.exchangeWith(new GitRemote(git, upstream, this.options.network));
    try {
      await source.fetch();
    } catch (error) {
      if (!(error instanceof SquadError)) throw error;
      return workspace.caller.warn(error.message);
    }
    await source.pull({ name: ref });
    await this.pullNotes(source);
    this.pulledFromUpstream.push(...source.pulled);
  }

  /** Gives the notes refs that are in step with the remote, and so can be pushed. */
  private async pullNotes(exchange: Exchange): Promise<RefName[]> {
    if ((await this.workspace.authority()).backend.name !== 'two-layer') return [];
    const prefix = notesPrefixOf(this.workspace);
    const names = new Set([...(await this.git.listRefs(prefix)).keys(), ...exchange.theirs.keys()]);
    const pulled: RefName[] = [];
    for (const name of names) {
      if (name.startsWith(prefix) && (await this.apart(() => exchange.pull(this.asNotes(name)))))
        pulled.push(name);
    }
    return pulled;
  }

  private async takeInUpstreamMirror(): Promise<void> {
    const { workspace, git } = this;
    if (notesPrefixOf(workspace) !== `${UPSTREAM_NOTES}/`) return;
    const theirs = this.exchange.theirs.get(UPSTREAM_NOTES);
    const isNew = theirs && !(await git.resolveRef(keptNameOf(theirs)));
    if (!isNew && !(await git.resolveRef(UPSTREAM_NOTES))) return;
    if (isNew) await checkFetched(git, `${UPSTREAM_NOTES} from ${this.remote.name}`, theirs);
    const { allowSecret } = this.options;
    await change(
      workspace,
      { message: `Take in ${UPSTREAM_NOTES}`, undoable: false, allowSecret },
      async (draft) => {
        await planLocalMirrorTakeover(draft, isMemoryOrLog);
        if (isNew) await planMirrorIntake(draft, theirs, isMemoryOrLog);
      },
    );
  }

  private asNotes(name: RefName): SharedRef {
    const prepare: SharedRef['prepare'] = async (_, theirs) => {
      let tip = theirs;
      await this.apart(async () => {
        const squashed = await squashNotes(this.workspace, name, theirs, this.options.allowSecret);
        tip = squashed && (await this.rewritten(name, squashed));
      });
      return tip;
    };
    return { name, merge: mergeNotesTrees, prepare };
  }

  private rewritten(ref: RefName, tip: ObjectId, without: string[] = []): Promise<ObjectId> {
    const { config, network } = this.options;
    return rewriteUnpublished(this.workspace, ref, tip, {
      sign: config.flag('commit.gpgsign') === true,
      without,
      network,
    });
  }

  /** A push that would have gone through and left no trace was a dry run. */
  private async pushWasReal(ref: RefName): Promise<boolean> {
    const [ours, theirs] = [await this.git.resolveRef(ref), this.exchange.theirs.get(ref)];
    return theirs !== undefined && (ours === theirs || !(await contains(this.git, ours, theirs)));
  }

  private exchangeWith(remote: GitRemote): Exchange {
    const { workspace } = this;
    return new Exchange(this.git, remote, {
      recovery: this.options.recovery,
      exclusive: (work) => workspace.exclusive(work),
      warn: workspace.caller.warn,
    });
  }

  /** Runs a step whose failure is reported at the end. Gives whether it worked. */
  private async apart(step: () => Promise<unknown>): Promise<boolean> {
    try {
      await step();
      return true;
    } catch (error) {
      if (!(error instanceof SquadError)) throw error;
      this.problems.push(error);
      return false;
    }
  }
}
