// What both browsers have and Node 20 lacks.
import 'core-js/actual/array-buffer/transfer';
import 'core-js/actual/map/group-by';
import 'core-js/actual/object/group-by';
import 'core-js/actual/typed-array/from-base64';
import 'core-js/actual/typed-array/to-base64';
import 'core-js/actual/promise/try';
import 'core-js/actual/promise/with-resolvers';
