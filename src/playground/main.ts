import { servePack } from '../page/serve-pack';
import { confirmBookings } from './booking';
import { element } from './element';
import { scenePack } from './scene/pack';
import { showTable } from './scene/table';

servePack(scenePack);
showTable(element('#blobs tbody'));
confirmBookings(element('#booking'), element('#booked'));

// The actions and the table need not wait for three.js.
const { showView } = await import('./scene/view');
showView(element('#stage'));
