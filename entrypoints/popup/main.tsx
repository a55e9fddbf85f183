import { mount } from '../../src/ui/kit/mount';
import { Popup } from '../../src/ui/popup/popup';

mount(<Popup />);
