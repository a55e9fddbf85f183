import type { DocumentContext } from '../../action/context';
import type { Json, JsonObject } from '../../action/json';
import type { Plan } from '../../action/plan';

/** A registered tool or an annotated form. Its input has been checked against its schema. */
export type SiteTool = {
  name: string;
  description: string;
  inputSchema: JsonObject;
  prepare(input: JsonObject): Plan<Json, DocumentContext>;
};
