/** Every length of time that the engine uses, in milliseconds. None of them is waited on an idle page. */
export const TIMINGS = {
  /** A timer this short only yields to the browser. */
  yieldTimer: 50,
  /** How long such timers may renew themselves, with nothing to show for it, before they count as a loop. */
  yieldLoop: 40,
  /** How long a loop that keeps adding elements counts as a render in batches. */
  batchedRender: 2000,
  /** Always waited for: handlers bound after the markup, a menu's guard against the click that opened it. */
  tickTimer: 300,
  /** An interval shorter than this may be how a list notices a scroll, so its end is not believed any sooner. */
  scrollPoll: 350,
  /** Waited for after typing or a load, and wherever there is no fresh evidence: a debounce. */
  shortTimer: 1000,
  /** Waited for only by an old match or an empty answer that no request has explained. Longer is background. */
  lateTimer: 2000,
  /** An animation with more than this left is decoration. */
  animation: 1000,

  /** A request, an image or a foreign script that is open for this long may never end. */
  openRequest: 1500,
  /** The same, where the run's own action began the request, or what is read may be a placeholder for it. */
  slowRequest: 3000,
  /** Some scripts and frames never report their load: an inert copy, a download. */
  resource: 3000,
  /** How long after its last byte a script runs. Its element's `load` event covers any longer time. */
  scriptRun: 15,
  /** An imported module has no such event. It is compiled off the thread before it asks for the next one. */
  moduleRun: 250,
  /** A message to a socket or a worker may have no reply. This is for when nothing depends on one. */
  reply: 300,
  /** A message port that has never delivered may have been given to a worker. */
  port: 100,
  /** Observers of size and visibility report after the next frame, so an answer this young waits for one. */
  undrawn: 50,
  /** Some menus ignore, by the clock, a click that could be the second half of a double click. */
  doubleClick: 400,
  /** The longest that a button is held down for the field that it takes the focus from, or at each stage of a drag. */
  press: 1000,
  /** A drag rests on its destination, since some lists look at what is under the pointer only every 50 ms. */
  dragDwell: 120,
  /** How long after real input the browser lets a page open a file chooser. */
  activation: 5000,

  /** Looks again for what no observer reports, such as a style sheet's change or a typed value. */
  backstop: 100,
  /** A timer this late means that the tab was frozen. The caller has given up, so nothing may be done now. */
  frozen: 2000,
  /** How long after a script or a form asks for a navigation it can take to begin. */
  navigationLead: 1000,
  /** A navigation that the browser credits to the user this soon after real input is the run's own. */
  ownInput: 1500,
  /** How often a document that is being left asks whether it stays after all. */
  stayCheck: 100,
} as const;
