# Turns gcov's summaries into a table, and fails if the total is under `least` percent.
/^File / { file = substr($2, 2, length($2) - 2) }

/^Lines executed:/ && file ~ /^src\// {
    split($2, parts, /[:%]/)
    printf "%6.1f%% of %5d  %s\n", parts[2], $4, file
    reached += parts[2] * $4
    lines += $4
    file = ""
}

END {
    total = lines ? reached / lines : 0
    printf "%6.1f%% of %5d  lines in all\n", total, lines
    if (total < least) {
        printf "That is under %d%%.\n", least
        exit 1
    }
}
