import { expose } from '../../compute/connect';
import { fileCalls } from '../../compute/file-calls';

expose(fileCalls);
