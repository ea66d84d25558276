import { catalogPage } from "../catalog/page.js";
import { editorPage } from "../editor/page.js";
import { queryHistoryPage } from "../editor/query-history.js";
import { auditPage } from "../governance/audit.js";
import { compliancePage } from "../governance/compliance.js";
import { governedTagsPage } from "../governance/governed-tags.js";
import { grantsPage } from "../governance/grants.js";
import { peoplePage } from "../governance/people.js";
import { policiesPage } from "../governance/policies.js";
import { overviewPage } from "../overview/page.js";
import { uploadPage } from "../upload/page.js";

/**
 * @typedef {object} Section
 * @property {string} path the first part of its address
 * @property {string} title
 * @property {string} group
 * @property {import("../widgets/icons.js").IconName} icon
 * @property {string} key pressed after "g" to go there
 * @property {(rest: string[]) => View} open
 */

/** @type {Section[]} */
export const SECTIONS = [
  { path: "", title: "Overview", group: "Data", icon: "overview", key: "o", open: overviewPage },
  { path: "catalog", title: "Catalog", group: "Data", icon: "catalog", key: "c", open: catalogPage },
  { path: "sql", title: "SQL editor", group: "Data", icon: "editor", key: "s", open: editorPage },
  { path: "history", title: "Query history", group: "Data", icon: "history", key: "h", open: queryHistoryPage },
  { path: "upload", title: "Upload", group: "Data", icon: "upload", key: "u", open: uploadPage },
  { path: "users", title: "Users and tokens", group: "Governance", icon: "person", key: "k", open: peoplePage },
  { path: "grants", title: "Grants", group: "Governance", icon: "key", key: "r", open: grantsPage },
  { path: "tags", title: "Governed tags", group: "Governance", icon: "tag", key: "t", open: governedTagsPage },
  { path: "policies", title: "Policies", group: "Governance", icon: "shield", key: "p", open: policiesPage },
  { path: "compliance", title: "Compliance", group: "Governance", icon: "checked", key: "l", open: compliancePage },
  { path: "audit", title: "Audit log", group: "Governance", icon: "log", key: "a", open: auditPage },
];
