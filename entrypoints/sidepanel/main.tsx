import { mount } from '../../src/ui/kit/mount';
import { Sidebar } from '../../src/ui/sidebar/sidebar';

mount(<Sidebar />);
