import { ApprovalWindow } from '../../src/ui/attention/approval-window';
import { mount } from '../../src/ui/kit/mount';

mount(<ApprovalWindow />);
