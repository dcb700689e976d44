// Each entry imports this first, so that storage is at work while the rest of its script runs.
import './settings';
import { openSnapshotStore } from '../platform/store/cached-snapshots';

openSnapshotStore();
