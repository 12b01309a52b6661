// The API's types under the names that the app uses. `npm run types` writes the schema from docs/openapi.json.
import type { components, paths } from "../../generated/api";

type Schemas = components["schemas"];
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;

export type Install = Json<paths["/api/v1/install"]["get"]["responses"][200]>;
export type Reading = Json<paths["/api/v1/readings/{id}"]["get"]["responses"][200]>;
export type CaseRequest = Json<paths["/api/v1/cases"]["post"]["requestBody"]>;
export type Case = Json<paths["/api/v1/cases/{id}"]["get"]["responses"][200]>;
export type CaseChange = Json<paths["/api/v1/cases/{id}"]["patch"]["requestBody"]>;
export type CaseSummary = Json<paths["/api/v1/cases/lookup"]["post"]["responses"][200]>[number];
export type InterventionRequest = Json<paths["/api/v1/cases/{id}/interventions"]["post"]["requestBody"]>;
export type PredictionRequest = Json<paths["/api/v1/cases/{id}/prediction"]["post"]["requestBody"]>;
export type Published = Json<paths["/api/v1/reports/{id}"]["get"]["responses"][200]>;
export type KitRequest = Json<paths["/api/v1/kit"]["post"]["requestBody"]>;
export type Kit = Json<paths["/api/v1/kit"]["post"]["responses"][200]>;

export type CaseEvent = Json<paths["/api/v1/reports/{id}/events"]["get"]["responses"][200]>[number];
export type EventOf<Type extends CaseEvent["type"]> = Extract<CaseEvent, { type: Type }>;

export type Absence = Schemas["Absence"];
export type Alert = Schemas["Alert"];
export type Answer = Schemas["Answer"];
export type Argument = Schemas["Argument"];
export type Ballot = Schemas["Ballot"];
export type Band = Schemas["Band"];
export type Claim = Schemas["Claim"];
export type ClaimReport = Schemas["ClaimReport"];
export type Debrief = Schemas["Debrief"];
export type Depth = Schemas["Depth"];
export type Ending = Schemas["Ending"];
export type Exhibit = Schemas["Exhibit"];
export type Fault = Schemas["Fault"];
export type Flag = Schemas["Flag"];
export type Medium = Schemas["Medium"];
export type Personality = Schemas["Personality"];
export type Prediction = Schemas["Prediction"];
export type Provenance = Schemas["Provenance"];
export type Report = Schemas["Report"];
export type Rubric = Schemas["Rubric"];
export type Rule = Schemas["Rule"];
export type Search = Schemas["Search"];
export type SeatKind = Schemas["SeatKind"];
export type Settings = Schemas["Settings"];
export type Side = Schemas["Side"];
export type SourceKind = Schemas["SourceKind"];
export type Task = Schemas["Task"];
export type Technique = Schemas["Technique"];
export type Verdict = Schemas["Verdict"];
export type Warning = Schemas["Warning"];
