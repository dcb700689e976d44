import { expose } from '../compute/connect';
import { createWorkbenchCalls } from '../compute/workbench-calls';

expose(createWorkbenchCalls());
