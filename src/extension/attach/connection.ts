/** Keeps the relay running while the popup's switch is on. */
import type { Remote, WorkerCommands } from '../messages';
import { encode, tryDecode } from '../records';
import { answer, type Handlers } from '../rpc';
import { Calls } from './calls';
import { openLink } from './link';
import { Pages } from './pages';
import type { AttachCommands } from './protocol';
import { enabledLayers, sourceOf } from './sites';
import { PERMISSION, STATE_KEY, type ConnectionCommands, type ConnectionState } from './state';

interface Setting {
  isOn: boolean;
  /** Lets the relay give this profile the same name each time. */
  profileId: string;
}

const SETTING_KEY = 'connection';
/** An open port keeps the worker running. If it is stopped all the same, only an alarm is sure to start it. */
const ALARM = 'reconnect';
const ALARM_MINUTES = 0.5;

async function readSetting(): Promise<Setting> {
  const stored = tryDecode<Setting>((await chrome.storage.local.get(SETTING_KEY))[SETTING_KEY]);
  return stored ?? { isOn: false, profileId: crypto.randomUUID() };
}

const changeSetting = async (change: Partial<Setting>): Promise<void> =>
  chrome.storage.local.set({ [SETTING_KEY]: encode({ ...(await readSetting()), ...change }) });

class Connection {
  #state: ConnectionState = { isOn: false };
  /** Set while a relay is running. */
  #switchOff?: () => void;
  /** The relay has been told to end, and its successor may be wanted at once. */
  #isEnding = false;
  readonly #calls: Calls;
  readonly #commands: Handlers<AttachCommands>;

  constructor(worker: Remote<WorkerCommands>) {
    const pages = new Pages(worker);
    const calls = (this.#calls = new Calls(worker, pages));
    this.#commands = {
      layers: enabledLayers,
      page: (client, { wakes }) => pages.describe(client, wakes),
      visit: async (client, url) => void (await pages.visit(client, url)),
      call: (client, call) => calls.call(client, call),
      rejoin: (call) => calls.rejoin(call),
      look: (client, request) => pages.look(client, request),
      sourceOf,
      cancel: (runId) => calls.cancel(runId),
      wasDownloaded: async (filename, startedAfter) =>
        Boolean((await chrome.downloads?.search({ filename, startedAfter }))?.length),
    };
  }

  #publish(news: Partial<ConnectionState>): void {
    this.#state = { ...this.#state, ...news };
    void chrome.storage.session.set({ [STATE_KEY]: this.#state });
  }

  /** Makes a change to the setting, if one is given, and brings the relay into line with it. */
  async update(change?: Partial<Setting>): Promise<void> {
    await navigator.locks.request('connection', async () => {
      if (change) await changeSetting(change);
      const setting = await readSetting();
      this.#publish({ isOn: setting.isOn && (await chrome.permissions.contains(PERMISSION)) });
      await (this.#state.isOn ? this.#start(setting) : this.#stop());
    });
  }

  async #start({ profileId }: Setting): Promise<void> {
    // A worker that was running when the permission came never gets the function.
    if (!chrome.runtime.connectNative) return chrome.runtime.reload();
    await chrome.alarms.create(ALARM, { periodInMinutes: ALARM_MINUTES });
    this.#switchOff ??= openLink(profileId, () => (this.#state.isOn ? this.#commands : undefined), {
      changed: (news) => this.#publish(news),
      idIsTaken: () => {
        this.#isEnding = true;
        void this.update({ profileId: crypto.randomUUID() });
      },
      ended: () => {
        if (this.#isEnding) void this.update();
        this.#switchOff = undefined;
        this.#isEnding = false;
      },
    });
  }

  async #stop(): Promise<void> {
    this.#calls.cancelAll();
    this.#isEnding = Boolean(this.#switchOff);
    this.#switchOff?.();
    await chrome.alarms.clear(ALARM);
  }
}

export function serveConnection(worker: Remote<WorkerCommands>): void {
  const connection = new Connection(worker);
  const update = (): Promise<void> => connection.update();
  answer<ConnectionCommands>('connection', ({ origin }) =>
    origin === location.origin
      ? { setSwitch: (isOn) => connection.update({ isOn }), retry: update }
      : undefined,
  );
  for (const event of [chrome.alarms.onAlarm, chrome.permissions.onAdded, chrome.permissions.onRemoved])
    event.addListener(update);
  void update();
}
