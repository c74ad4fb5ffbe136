# SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
#
# Writes the source of the Fortran module, or openacc_lib.h.  The constants are those of openacc.h.
#
# Usage: awk -v form=module|header -f fortran-interfaces.awk openacc.h fortran-routines.txt
#
# No continuation line suits free form and every line length of fixed form.  So the header has
# none, and its dummy arguments have one letter to fit into 72 columns.

function put(text) {
    print (form == "header" ? "      " : "") text
}

function constant(type, name, value) {
    put(type ",parameter::" name "=" value)
}

function start_constants() {
    if (form == "module")
        put("module openacc_kinds")
    constant("integer(4)", "acc_device_kind", 4)
    constant("integer(4)", "acc_device_property_kind", 4)
    constant("integer(4)", "acc_device_property", "acc_device_property_kind")
    constant("integer(4)", "acc_handle_kind", 8)
}

function start_routines() {
    if (form == "module") {
        put("end module")
        put("module openacc")
        put("use openacc_kinds")
    }
    constant("integer(4)", "openacc_version", 202506)
}

# One interface body, with the arguments in the fields from FIRST on.  VARIANT declares "bytes"
# or "ptr_addr"; if it is empty, that argument is left out.  WIDTHS has a letter for each queue
# number: "h" for a handle, or "d" for a default integer.
function specific(suffix, variant, widths,    name, i, dummy, shape, type, list, lines, count, all,
                  queues) {
    name = "accoffload_" routine suffix (widths ~ /h/ ? "_" widths : "")
    for (i = first; i <= NF; i++) {
        type = $i in declarations ? declarations[$i] : variant
        if (type == "")
            continue
        if (type ~ /acc_handle_kind/ && substr(widths, ++queues, 1) == "d")
            sub(/acc_handle_kind/, "4", type)
        shape = $i ~ /\(\*\)/ ? "(*)" : ""
        dummy = form == "header" ? substr("abcdef", i - first + 1, 1) : $i
        gsub(/[^a-z_]/, "", dummy)
        list = list (count++ ? "," : "") dummy
        lines[count] = type "::" dummy shape
        all = all type
    }
    put(heading " " name "(" list ")")
    if ((all result) ~ /c_ptr/)
        put("use,intrinsic::iso_c_binding,only:c_ptr")
    if ((all result) ~ /acc_/)
        put("import")
    for (i = 1; i <= count; i++)
        put(lines[i])
    if (result != "")
        put(result "::" name)
    put("end")
}

function specifics(suffix, variant,    i, queues, count, all) {
    for (i = first; i <= NF; i++)
        queues += $i in declarations && declarations[$i] ~ /acc_handle_kind/
    count = split(queues == 2 ? "dd dh hd hh" : queues ? "d h" : "d", all)
    for (i = 1; i <= count; i++)
        specific(suffix, variant, all[i])
}

function generic(    i) {
    put("interface " routine)
    if (/ptr_addr/) {
        for (i = 1; i <= pointee_count; i++) {
            specifics("_p" suffixes[i], pointees[i] ",dimension(..),pointer")
            specifics("_a" suffixes[i], pointees[i] ",dimension(..),allocatable")
        }
    } else if (!/ bytes/) {
        specifics("", "")
    }
    if (/bytes|elements/) {
        specifics("_i4", "integer(4),value")
        specifics("_i8", "integer(8),value")
    }
    put("end interface")
}

BEGIN {
    print "! The Fortran interface of libaccoffload, for OpenACC 3.3.  Generated."
    start_constants()
}

# In openacc.h: a line of an enumeration.
FNR == NR {
    if ($1 ~ /^acc_/ && $2 == "=") {
        sub(/,/, "", $3)
        constant("integer(4)", $1, $3 ~ /^0x/ ? "int(z'" substr($3, 3) "',4)" : $3)
    }
    next
}

FNR == 1 {
    start_routines()
}

$1 == "argument" {
    for (field = 3; field <= NF; field++)
        declarations[$field] = $2
}

$1 == "pointee" {
    suffixes[++pointee_count] = $2
    pointees[pointee_count] = $3
}

$1 ~ /^(subroutine|function|pure_function)$/ {
    heading = $1
    sub(/_/, " ", heading)
    result = $1 == "subroutine" ? "" : $2
    first = result == "" ? 3 : 4
    routine = $(first - 1)
    generic()
}

END {
    if (form == "module")
        put("end module")
}
