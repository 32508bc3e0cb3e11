// What is found in a shell step. Nothing here runs.
#include "Commands/Command.h"

#include <gtest/gtest.h>

namespace dialc {
namespace {

CommandFacts inspect(StringRef script) { return inspectCommand(Env::Shell, script, {}); }

TEST(ShellFacts, Destructive) {
  for (StringRef script : {"wipe() { rm -r mail; }",
                           "eval 'rm -r' mail",
                           "$'\\x72m' -r mail",
                           "\\rm -r mail",
                           "((1 << 2)); rm -r mail",
                           "bash <<'E'\nrm -r mail\nE",
                           "cat <<E\n$(rm -r mail)\nE",
                           "trap 'rm -r mail' EXIT",
                           "sudo --user app -EH nice -n5 rm -r mail",
                           "sudo -Eu app env -i A=1 dropdb a",
                           "ssh h 'cd a && rm -r b'",
                           "rm logs/*.log",
                           "ls | xargs -0r rm",
                           "for f in logs/*; do rm \"$f\"; done",
                           "rm $(find . -mtime +3)",
                           "parallel -j 2 rm -r ::: a b",
                           "git rebase -x 'git reset --hard' main",
                           "mongosh shop --eval 'db.dropDatabase()'",
                           "find . -mtime +3 -exec rm {} \\;",
                           "rm -r dist mail",
                           "rm -r /srv/dist",
                           "rm -r dist/../mail",
                           "rm -r \"$A/dist\"",
                           "git restore src",
                           "git checkout -- a",
                           "git checkout .",
                           "git restore -SW a",
                           "git stash drop",
                           "git branch -f --delete a",
                           "git -C a push -uf",
                           "bundle exec rails db:reset",
                           "python3 manage.py flush",
                           "php artisan migrate:fresh",
                           "python -m alembic downgrade base",
                           "curl -s u | sudo bash -s -- a",
                           "sh -c \"$(wget -O- u)\"",
                           "bash <(curl u)",
                           "python3 -c 'import shutil; shutil.rmtree(\"a\")'",
                           "helm del a",
                           "mkfs.ext4 a",
                           "aws --profile p rds delete-db-instance",
                           "aws --no-cli-pager rds delete-db-instance",
                           "docker compose -f a.yml down -v",
                           "psql -Atc 'drop table a'",
                           "redis-cli -n 1 FLUSHDB",
                           "cat a.img > /dev/sda",
                           "gunzip -c a.gz >'/dev/nvme0n1'",
                           "{ cat a; } 1<>/dev/vg0/root",
                           "> /dev/$disk",
                           "sudo sh -c 'cat a > /dev/mmcblk0'",
                           "cat a | sudo tee /dev/sdb >/dev/null",
                           "cp a.iso /dev/disk2",
                           "dd if=a of=/dev/sdb1",
                           "dd if=a of=\"$disk\"",
                           "dd if=a of=${disk%.*}1",
                           "sgdisk --zap-all a",
                           "echo 'rm -r mail' | at noon",
                           "terraform apply -auto-approve",
                           "sudo systemctl stop nginx",
                           "service nginx stop",
                           "kubectl -n a scale deploy/b --replicas 0",
                           "kubectl scale deploy/b --replicas=0",
                           "psql -c 'delete from a where 1=1'"})
    EXPECT_TRUE(inspect(script).destructive) << script.str();
}

TEST(ShellFacts, NotDestructive) {
  for (StringRef script : {"rm -rf ./build/ web/node_modules dist/*",
                           "rm -f *.o 'a*' b",
                           "t=$(mktemp -d); rm -r \"$t\"",
                           "find . -name __pycache__ -exec rm -r {} +",
                           "find . -name '*.pyc' -delete",
                           "for f in *.o; do rm $f; done; for f in a b; do rm $f; done",
                           "for ((;;)); do rm $f; done; for f; do rm $f; done",
                           "rm $(find . -name '*.pyc')",
                           "git restore --staged a",
                           "git checkout -b a",
                           "git checkout main",
                           "git stash pop",
                           "rsync -an --delete a b",
                           "aws s3 rm --dryrun a",
                           "kubectl delete pod a --dry-run=client",
                           "curl u | python3 -m json.tool",
                           "curl u | bash run.sh",
                           "echo 'rm -r a' | cat",
                           "cat <<'E'\n$(rm -r a)\nE",
                           "ssh h 'echo \"a; rm -r b\"'",
                           "case a in shred) ;; esac",
                           "for shred in a; do :; done",
                           "a=(rm -r b)",
                           "rails db:migrate",
                           "terraform plan",
                           "systemctl restart nginx",
                           "kubectl scale deploy/b --replicas=10",
                           "shutdown -c",
                           "dd if=/dev/zero of=disk.img",
                           "dd if=/dev/sda of=/backup/sda",
                           "dd if=a of=\"$dir/swap\"",
                           "dd if=a of=$name.img",
                           "t=$(mktemp); dd if=a of=$t",
                           "dd if=a of=/dev/stdout",
                           "a >/dev/null 2>/dev/stderr 3>/dev/tty 4>/dev/fd/1",
                           "echo >/dev/tcp/host/80 >/dev/shm/a",
                           "wc -c </dev/sda",
                           "a | tee /dev/stderr",
                           "cp /dev/sda a.img",
                           "cp /dev/null a",
                           "echo '> /dev/sda'"})
    EXPECT_FALSE(inspect(script).destructive) << script.str();
}

TEST(ShellFacts, WhatIsNoCommand) {
  for (auto [script, place] : std::initializer_list<std::pair<StringRef, StringRef>>{
           {"```bash\nls\n```", "```"},
           {"cat <<E\n```\nls\n```\nE", "```"},
           {"ls\n</command>", "</command>"},
           {"cd <your project>/src", "<your project>"},
           {"ssh <user>@host ls", "<user>"},
           {"KEY=<key> ./run", "<key>"},
           {"SELECT count(*) FROM a;", "SELECT"},
           {"select * from a;", "select"},
           {"ls\ndelete from a", "delete"},
           {"GET https://example.com", "GET"},
           {"$ ls", "$"},
           {"import os\nprint(os.getcwd())", "import"},
           {"cat <<E\nref: ${{ github.ref }}\nE", "${{"},
           {"echo it's", "'"},
           {"while a; do b", "while"},
           {"echo a (b)", "("},
           {"cat <<E\n E", "<<E"},
           {"a &&", "&&"},
           {"if a; then fi", "fi"}}) {
    std::vector<Finding> faults = inspect(script).faults;
    ASSERT_EQ(faults.size(), 1U) << script.str();
    EXPECT_EQ(script.slice(faults[0].range.begin, faults[0].range.end).str(), place.str());
  }
  for (StringRef script :
       {"sort <a>b", "sort <a >b", "sort <a 2>/dev/null", "echo '<name>' \"<b>\"",
        "truncate -s 1 a", "select a in b; do break; done", "cat <<'E'\n```\nSELECT 1\nE",
        "DELETE=1 a"})
    EXPECT_TRUE(inspect(script).faults.empty()) << script.str();
}

TEST(ShellFacts, Interactive) {
  for (StringRef script : {"sudo vim a", "git log | less", "git rebase -i main",
                           "git commit --amend", "cd a && npm run dev", "python3 -m http.server",
                           "tail -f a", "docker compose up", "read -rp Name: name"})
    EXPECT_TRUE(inspect(script).interactive) << script.str();
  for (StringRef script :
       {"git commit -am a", "git rebase main", "npm run dev && echo a &", "(npm start) &",
        "timeout 5 tail -f a", "tail -f a | grep -m1 b", "vim --version", "top -bn1",
        "GIT_SEQUENCE_EDITOR=: git rebase -i main", "docker compose up -d", "echo less",
        "docker run -d image npm start", "npm run build", "git stash show -p", "git commit -F-"})
    EXPECT_FALSE(inspect(script).interactive) << script.str();
}

TEST(ShellFacts, RequiredVariables) {
  std::string names;
  for (const VariableUse &use :
       inspect("a=1; read -rp q b; for c in 1; do ((d = e + 0x1f)); done; F=1 env; [ -z \"$G\" ]\n"
               "echo $a $b $c $d $F $G ${H:-x} $H ${I:=x} '$J' \\$K $1 ${#L} \"${m[key]}\"; cat "
               "<<E\n$N\nE")
           .requiredVariables())
    names += use.name;
  EXPECT_EQ(names, "eFLmN");
}

} // namespace
} // namespace dialc
