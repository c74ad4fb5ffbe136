# Turns sorted lines of "NAME VARIANT DEVICE MILLISECONDS" into a table of ratios, with tabs between
# its cells.  A ratio in parentheses is in no mean.  The variable "devices" lists the device types.

BEGIN { OFS = "\t" }

!($1 in seen) { seen[$1]; names[++name_count] = $1 }

{ times[$1, $2, $3, ++rounds[$1, $2, $3]] = $4 }

# The peer's time is the better median of its builds.
function find_medians(    run, part, side, n, median) {
    for (run in rounds) {
        split(run, part, SUBSEP)
        sub(/^openmp-.*/, "openmp", part[2])
        side = part[2] " " part[3]
        measured[side]
        n = rounds[run]
        median = (times[run, int((n + 1) / 2)] + times[run, int(n / 2) + 1]) / 2
        if (!((part[1], side) in best) || median < best[part[1], side])
            best[part[1], side] = median
    }
}

function group_of(name) {
    return name ~ /^applications\// ? "applications" : name ~ /-fortran$|^allocations$/ ? "twins" : "basic"
}

function add_column(side, title) {
    if (side in measured) {
        sides[++columns] = side
        heading = heading OFS title
    }
}

# A launch on OpenCL has its own peer, and a Fortran twin would count its kernel twice.  Nor is an
# allocation a kernel.
function is_in_mean(name, side, peer) {
    return peer == "openmp host" && group_of(name) != "twins" && !(name == "launches" && side ~ / opencl$/)
}

function cell(name, column, peer,    side, ratio) {
    side = sides[column]
    if (!((name, side) in best) || (peer == "bare-opencl host" && side !~ / opencl$/))
        return ""
    ratio = best[name, side] / best[name, peer]
    if (!is_in_mean(name, side, peer))
        return sprintf("(%.2f)", ratio)
    counts[column]++
    logs[column] += log(ratio)
    if (ratio > worst[column])
        worst[column] = ratio
    return sprintf("%.2f", ratio)
}

function print_rows(peer, title, group,    i, column, row) {
    for (i = 1; i <= name_count; i++) {
        if (!((names[i], peer) in best) || group_of(names[i]) != group)
            continue
        row = names[i] OFS title OFS sprintf("%.2f", best[names[i], peer])
        sub(/^applications\//, "", row)
        for (column = 1; column <= columns; column++)
            row = row OFS cell(names[i], column, peer)
        print row
    }
}

function print_summary(    column, means, largest) {
    for (column = 1; column <= columns; column++) {
        means = means OFS (counts[column] ? sprintf("%.2f", exp(logs[column] / counts[column])) : "")
        largest = largest OFS (counts[column] ? sprintf("%.2f", worst[column]) : "")
    }
    if (means ~ /[0-9]/) {
        print "geometric mean", "OpenMP", means
        print "largest", "OpenMP", largest
    }
    for (column = 1; column <= columns; column++)
        counts[column] = logs[column] = worst[column] = 0
}

END {
    find_medians()
    device_count = split(devices, types, " ")
    for (i = 1; i <= device_count; i++)
        add_column("accplugin " types[i], types[i])
    for (i = 1; i <= device_count; i++)
        add_column("kernels " types[i], types[i] " kernels")
    for (i = 1; i <= device_count; i++)
        add_column("standard " types[i], types[i] " standard")
    add_column("fopenacc host", "gcc -fopenacc")

    print "program", "peer", "peer's ms" heading
    print_rows("openmp host", "OpenMP", "applications")
    print_summary()
    print_rows("openmp host", "OpenMP", "basic")
    print_summary()
    print_rows("openmp host", "OpenMP", "twins")
    print_rows("bare-opencl host", "OpenCL", "basic")
    print_rows("openblas host", "OpenBLAS", "basic")
}
