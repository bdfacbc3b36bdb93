// The servers of the comparison, and a call of each of their tools. All work in one scratch folder.

import { join } from "node:path";
import { ROOT } from "../../build/compile.js";

export interface RealServer {
  command: string;
  args: string[];
  env?: Record<string, string>;
  /** In order. A tool that has `null` is offered and not called. */
  calls: Record<string, object | null>;
}

/** `page` is on loopback, so the fetch server refuses it, which is a result too. */
export function realServers(installed: string, scratch: string, page: string): Record<string, RealServer> {
  const node = (name: string, ...args: string[]) => ({
    command: process.execPath,
    args: [join(installed, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
  });
  const python = (...args: string[]) => ({ command: join(installed, "venv/bin/python"), args });
  const [path, repo_path] = [join(scratch, "notes.txt"), scratch];
  const relations = [{ from: "Ada", to: "Bo", relationType: "knows" }];
  const entities = ["Ada", "Bo"].map((name) => ({ name, entityType: "person", observations: ["écrit"] }));
  return {
    everything: {
      ...node("everything", "stdio"),
      calls: {
        echo: { message: "héllo" },
        "get-annotated-message": { messageType: "error", includeImage: true },
        // Pi hands a server all of the host's variables, and we do not.
        "get-env": null,
        "get-resource-links": { count: 3 },
        "get-resource-reference": { resourceType: "Blob", resourceId: 2 },
        "get-structured-content": { location: "Chicago" },
        "get-sum": { a: 2, b: 0.5 },
        "get-tiny-image": {},
        "get-roots-list": {},
        // Without `data` it would download a file.
        "gzip-file-as-resource": { name: "a.gz", data: "data:text/plain,hello", outputType: "resource" },
        "toggle-simulated-logging": {},
        "toggle-subscriber-updates": {},
        "trigger-long-running-operation": { duration: 0.2, steps: 2 },
        "simulate-research-query": { topic: "tides" },
      },
    },
    filesystem: {
      ...node("filesystem", scratch),
      calls: {
        list_allowed_directories: {},
        write_file: { path, content: 'one "1"\r\ntwo\n' },
        read_file: { path },
        read_text_file: { path, head: 1 },
        read_media_file: { path: join(scratch, "pixel.png") },
        read_multiple_files: { paths: [path, join(scratch, "gone.txt")] },
        edit_file: { path, edits: [{ oldText: "two", newText: "2" }] },
        create_directory: { path: join(scratch, "old") },
        list_directory: { path: scratch },
        list_directory_with_sizes: { path: scratch },
        directory_tree: { path: scratch, excludePatterns: [".git"] },
        search_files: { path: scratch, pattern: "*.txt" },
        get_file_info: { path },
        move_file: { source: path, destination: join(scratch, "old/notes.txt") },
      },
    },
    memory: {
      ...node("memory"),
      env: { MEMORY_FILE_PATH: join(scratch, "memory.jsonl") },
      calls: {
        create_entities: { entities },
        create_relations: { relations },
        add_observations: { observations: [{ entityName: "Ada", contents: ["reads"] }] },
        read_graph: {},
        search_nodes: { query: "reads" },
        open_nodes: { names: ["Bo"] },
        delete_observations: { deletions: [{ entityName: "Ada", observations: ["reads"] }] },
        delete_relations: { relations },
        delete_entities: { entityNames: ["Bo"] },
      },
    },
    thinking: {
      ...node("sequential-thinking"),
      calls: { sequentialthinking: { thought: "First.", thoughtNumber: 1, totalThoughts: 2, nextThoughtNeeded: true } },
    },
    time: {
      ...python("-m", "mcp_server_time", "--local-timezone", "UTC"),
      calls: {
        get_current_time: { timezone: "Asia/Tokyo" },
        convert_time: { source_timezone: "UTC", time: "12:30", target_timezone: "Nowhere/Land" },
      },
    },
    git: {
      ...python("-m", "mcp_server_git"),
      env: { PATH: process.env.PATH ?? "" },
      calls: {
        git_status: { repo_path },
        git_add: { repo_path, files: ["pixel.png"] },
        git_diff_staged: { repo_path },
        git_commit: { repo_path, message: "Add a pixel" },
        git_diff_unstaged: { repo_path },
        git_diff: { repo_path, target: "HEAD~1" },
        git_log: { repo_path },
        git_show: { repo_path, revision: "HEAD" },
        git_create_branch: { repo_path, branch_name: "next" },
        git_checkout: { repo_path, branch_name: "next" },
        git_branch: { repo_path, branch_type: "local" },
        git_reset: { repo_path },
      },
    },
    fetch: { ...python("-m", "mcp_server_fetch", "--ignore-robots-txt"), calls: { fetch: { url: page, raw: true } } },
    shop: {
      ...python(join(ROOT, "scripts/sessions/mcp/shop.py")),
      calls: {
        get_order: { note: "größer" },
        count: { tree: { name: "a", children: [{ name: "b", children: [{ name: "c" }] }] } },
        track: { code: "DE42" },
        tags: {},
        forget: {},
        refuse: {},
        photo: {},
        jingle: {},
        export: {},
      },
    },
  };
}
