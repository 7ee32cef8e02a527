// Starts the panels, and keeps them following the server.
import { get } from './api.js';
import { startBanners } from './banners.js';
import { startHierarchy } from './hierarchy.js';
import { startInspector } from './inspector.js';
import { startKeys } from './keys.js';
import { startProblems } from './problems.js';
import { startProfile } from './profile.js';
import { startSelection } from './selection.js';
import { isLive, sync, update } from './store.js';
import { startToolbar } from './toolbar.js';
import { startTopView } from './top-view.js';

const IDLE_MILLIS = 400;
const LIVE_MILLIS = 100;

/** @param {boolean} connected */
async function follow(connected) {
  try {
    if (!connected) {
      update({ schema: await get('schema'), assets: await get('assets') });
    }
    await sync();
    connected = true;
  } catch {
    connected = false;
  }
  update({ connected });
  setTimeout(() => follow(connected), isLive() && connected && !document.hidden ? LIVE_MILLIS : IDLE_MILLIS);
}

startSelection();
startToolbar();
startBanners();
startHierarchy();
startTopView();
startInspector();
startProblems();
startProfile();
startKeys();
follow(false);
