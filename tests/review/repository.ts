import { execFileSync } from "node:child_process";
import { folderWith, writeFiles } from "../support.js";

const IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];

export function git(root, ...args) {
  return execFileSync("git", [...IDENTITY, ...args], { cwd: root, encoding: "utf8", stdio: "pipe" });
}

export function commit(root, files) {
  writeFiles(root, files);
  git(root, "add", "--all");
  git(root, "commit", "--quiet", "--message=Change");
}

/** A git repository with one commit on `main`, which lasts as long as the test. */
export function repositoryWith(files) {
  const root = folderWith();
  git(root, "init", "--quiet", "--initial-branch=main");
  commit(root, files);
  return root;
}
