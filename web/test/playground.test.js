// One program, so that the demos' tests share a site and a browser.
import './demos/shapes.js';
import './demos/sprites.js';
import './demos/yours.js';
import './demos/terrain.js';
import './demos/torch.js';
import './demos/swarm.js';
import './demos/phone.js';
