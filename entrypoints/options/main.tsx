import { mount } from '../../src/ui/kit/mount';
import { Options } from '../../src/ui/options/options';

mount(<Options />);
