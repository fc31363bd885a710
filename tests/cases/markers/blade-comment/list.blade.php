<table>
  <tbody>
    @foreach ($rows as $row)
      <tr><td>{{ $row->name }}</td></tr>
    @endforeach
  </tbody>
</table>
