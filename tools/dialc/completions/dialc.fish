# The words come from dialc's own help, so they are never out of date.
function __dialc_flags
    dialc (commandline -opc)[2] --help 2>/dev/null | string replace -rf '^  (--?[a-z-]+).*? - (.*)' '$1\t$2'
end

complete -c dialc -f -n __fish_use_subcommand -a "(dialc --help | string replace -rf '^  ([a-z]+) +(.*)' '\$1\t\$2')"
complete -c dialc -n 'not __fish_use_subcommand; and string match -q -- "-*" (commandline -ct)' -a '(__dialc_flags)'
complete -c dialc -f -n '__fish_seen_subcommand_from explain' -a "(dialc explain | string replace -r ' +[a-z]+ +' '\t')"
